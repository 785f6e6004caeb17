<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ruins" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="ruins_tiles.png" width="256" height="96"/>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="43">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="44">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,12 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,4 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,4 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,4 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,4 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="nav" value="one_way_0_100"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="nav" value="ladder"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="nav" value="ladder"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="nav" value="open"/>
   <property name="tag" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="nav" value="floor_50_50"/>
   <property name="tag" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="62" duration="420"/>
   <frame tileid="63" duration="220"/>
  </animation>
 </tile>
 <tile id="63">
  <properties>
   <property name="nav" value="floor_50_50"/>
   <property name="tag" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
</tileset>
